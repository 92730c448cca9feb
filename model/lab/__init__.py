"""The playtest lab: bots play a level many times, and what they did is measured."""
