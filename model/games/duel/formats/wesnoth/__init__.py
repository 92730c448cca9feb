"""Maps of Battle for Wesnoth."""
