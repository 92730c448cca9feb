"""Names for generated tracks, which suit their ground."""

from model.design.recipe import Recipe
from model.games.racetrack.level import Ground

_PLACES: dict[Ground, str] = {
    "grass": "Alder Badger Bracken Bramble Clover Cowslip Curlew Foxglove Harebell Hawthorn Hazel "
    "Heron Kestrel Larch Linnet Marigold Otter Primrose Rowan Sorrel Teasel Thistle Willow Wren",
    "desert": "Amber Cactus Camel Copper Jackal Mirage Ochre Saffron Scorpion Sirocco Viper",
    "snow": "Aurora Ermine Flurry Frost Glacier Husky Icicle Polar Ptarmigan Reindeer Spruce",
    "town": "Abbey Cannery Chandler Clocktower Foundry Gasworks Lantern Market Tannery Tram",
    "paper": "Blotter Compass Crayon Doodle Inkwell Margin Pencil Quill Ruler Scribble",
}
_FEATURES: dict[Ground, str] = {
    "grass": "Park Meadow Hollow Ridge Common Vale Downs Green",
    "desert": "Dunes Gulch Mesa Flats Wells Canyon Oasis",
    "snow": "Pass Fell Lake Summit Fjord Hollow",
    "town": "Quay Square Lanes Docks Quarter Yards",
    "paper": "Corner Page Folio",
}


def track_name(recipe: Recipe, ground: Ground, crosses: bool, is_sprint: bool) -> str:
    rng = recipe.details("name")
    kinds = ["Sprint", "Dash", "Run"] if is_sprint else ["Ring", "Circuit", "Raceway"]
    endings = ["Eight", "Knot", "Crossing"] if crosses else [*_FEATURES[ground].split(), *kinds]
    return f"{rng.choice(_PLACES[ground].split())} {rng.choice(kinds if is_sprint else endings)}"
