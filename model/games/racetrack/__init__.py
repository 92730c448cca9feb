"""Racetrack: vector racing on squared paper."""
