"""Scenes, the canvas that shows them, drawing helpers, and pictures made from them."""
