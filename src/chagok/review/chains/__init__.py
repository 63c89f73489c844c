"""Reviews of Chains. `reasons.py` names mistakes."""
