"""Gilthead: turned legs on a blueprint, a river, and a rat."""
