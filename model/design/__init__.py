"""Searches that help to design a level: making it fair, and making new ones to order."""
