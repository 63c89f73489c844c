"""The command line. Start at `main.py`, which picks a command and reports whatever goes wrong.

Each command is a module of the same name with `configure`, which adds its options, and `run`.
`menu.py` is `chagok` with no command. The other modules are shared by several commands: above
all `common.py`, for printing, and `launch.py`, for opening screens in a terminal or a window.
"""
