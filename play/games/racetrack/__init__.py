"""Racetrack's scene, board and printed sheets, drawn as ink and coloured pencil on paper."""
