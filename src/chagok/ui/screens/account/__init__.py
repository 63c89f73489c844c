"""The player's account on a server. Start at `overview.py`, which leads to the others:

    the lobby -> overview.py -> recovery.py, add_device.py or devices.py

`base.py` has what they share. They talk to the server through `ui/account.py`.
"""
