# Gives each host's user the tools of reach.yaml. It needs no root.
#
#   reach lock
#   ansible-playbook -i inventory.yml playbook.yml [--check]
- name: Roll out reach
  hosts: agents
  gather_subset: [min]
  vars:
    bin: "{{ ansible_facts.user_dir }}/.local/bin"
    project: "{{ ansible_facts.user_dir }}/agent"
    reach:
      - "{{ bin }}/reach"
      - --file={{ project }}/reach.yaml
      - --profile={{ reach_profile }}
      - --json
  environment: "{{ reach_environment | default({}) }}"
  tasks:
    - name: Refuse a stale lock before any host gets it
      ansible.builtin.command:
        argv: [reach, lock, --check, --file, "{{ playbook_dir }}/reach.yaml"]
      delegate_to: localhost
      run_once: true
      check_mode: false
      changed_when: false

    - name: Make the folders
      ansible.builtin.file:
        path: "{{ item }}"
        state: directory
      loop: ["{{ bin }}", "{{ project }}"]

    - name: Copy reach, the manifest and the lock
      ansible.builtin.copy:
        src: "{{ item.src }}"
        dest: "{{ item.dest }}"
        mode: "{{ item.mode }}"
      loop:
        - { src: "{{ reach_binary }}", dest: "{{ bin }}/reach", mode: "0755" }
        - { src: reach.yaml, dest: "{{ project }}/reach.yaml", mode: "0644" }
        - { src: reach.lock, dest: "{{ project }}/reach.lock", mode: "0644" }
      loop_control:
        label: "{{ item.dest }}"
      register: copied

    - name: Apply
      when: not ansible_check_mode
      ansible.builtin.command:
        argv: "{{ reach + ['apply', '--locked'] }}"
      register: applied
      changed_when: applied.rc == 0 and (applied.stdout | from_json).changed

    - name: Plan
      when: ansible_check_mode and copied is not changed
      ansible.builtin.command:
        argv: "{{ reach + ['plan', '--check'] }}"
      check_mode: false
      register: planned
      changed_when: planned.rc == 3
      failed_when: planned.rc not in [0, 3]

    # Check mode copied nothing, so the host has no reach to ask, or would plan its old files.
    - name: Report that new files await an apply
      when: ansible_check_mode and copied is changed
      ansible.builtin.debug:
        msg: "Would apply with a new {{ copied.results | select('changed') | map(attribute='item.dest') | join(', ') }}"
      changed_when: true
