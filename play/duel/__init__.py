"""Reign of Darkness in pools of light."""
