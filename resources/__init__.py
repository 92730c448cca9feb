"""Shipped levels, icons, portraits and how-to-play pages."""

from pathlib import Path

FOLDER = Path(__file__).parent
