agents:
  vars:
    # A reach built for the hosts. Set it per group in a fleet of several platforms.
    reach_binary: "{{ playbook_dir }}/reach"
    # For mirrors and proxies, such as REACH_PYPI_MIRROR.
    reach_environment: {}
  hosts:
    worker1.example.com: { reach_profile: server }
    worker2.example.com: { reach_profile: server }
    desk1.example.com: { reach_profile: local }
