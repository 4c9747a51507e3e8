# yaml-language-server: $schema=../schemas/catalog.schema.json
#
# The files of a tool's packages that never run, and are not unpacked. A pattern is a glob over the
# path in the environment. The last one that matches decides, and one that starts with `!` keeps.
# Licences always stay. A tool that a manifest or a pack defines is installed whole.
omit:
  python:
    # Any team's tool may run on it, so all that a package can import, load or compile against stays.
    - share/{man,doc,info}/**
    - lib/tk*/demos/**
    - "*.pdb"
    - DLLs/*.pdb
    # Nearly 3,000 terminals, of which these are in use.
    - share/terminfo/**
    - "!share/terminfo/*/{alacritty,foot,ghostty,gnome,iTerm,iterm,kitty,konsole,linux,mintty}*"
    - "!share/terminfo/*/{ms-terminal,nsterm,putty,rxvt,screen,st-,tmux,vscode,vte,wezterm,xterm}*"
    - "!share/terminfo/*/{ansi,dumb,eterm,eterm-color,st,vt100,vt102,vt220}"

  node:
    - "{include,Library/include}/**"
    - share/{man,doc,info}/**
    - lib/{cmake,pkgconfig}/**
    - lib/*.a
    - "{lib/node_modules,node_modules}/npm/{docs,man}/**"

  uv: &conda-tool
    - "{include,Library/include}/**"
    - share/{man,doc,info}/**
    - lib/{cmake,pkgconfig}/**
    - lib/*.a
  gh: *conda-tool
  ffmpeg: *conda-tool

  yt-dlp: &pypi-tool
    - share/{man,doc}/**
    - "**/site-packages/Cryptodome/SelfTest/**"
    - "**/site-packages/**/*.{c,h,pxd,pxi,pyx}"
  twitter-cli: *pypi-tool
  bilibili-cli: *pypi-tool
  rdt-cli: *pypi-tool
  xiaohongshu-cli: *pypi-tool

  mcporter: &npm-tool
    - "**/*.d.{ts,mts,cts}"
    - "**/*.{js,mjs,cjs,ts,mts,cts}.map"
  defuddle: *npm-tool
  opencli: *npm-tool
