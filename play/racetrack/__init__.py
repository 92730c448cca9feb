"""Racetrack in ink and coloured pencil."""
