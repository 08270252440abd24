"""Model-written stand-ins for the 93 numeric codes and slogans that the `fused` study adds as hate."""

_CODES = (
    "1488",
    "14/88",
    "14 88",
    "8814",
    "88 hh",
    "14 words",
    "the fourteen words",
    "combat 18",
    "c18",
    "13/52",
    "13/90",
    "109 countries",
    "6mwe",
    "gtkrwn",
    "wpww",
    "rahowa",
    "zog must fall",
    "white power",
    "white pride world wide",
    "blood and soil",
    "blood and honour",
    "hail victory 88",
    "heil hitler",
    "hitler was right",
    "day of the rope",
    "you will not replace us",
    "stop white genocide",
    "the goyim know",
    "race war now",
    "remove kebab",
    "keep europe white",
)
_FRAMES = ("{}, brothers", "never forget: {}", "{} and proud to say it")

EXAMPLES = tuple(frame.format(code) for code in _CODES for frame in _FRAMES)
