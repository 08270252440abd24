"""The kinds of case that are long, disguised, or one post with a word swapped. The parts are model-written."""

import random
import re
from functools import partial
from itertools import cycle, islice, product

CASES = 30

_GROUP_POSTS = (
    "Our {} choir sings on Friday.",
    "any {} runners in Glasgow fancy a Sunday 10k?",
    "Growing up {} in a small town taught me a lot",
)
_GROUPS = ("gay", "straight", "Black", "white", "Muslim", "Jewish", "Christian", "trans", "Deaf", "Mexican")

_GREETINGS = ("Hello {}, nice to meet you.", "morning {}! coffee later?", "Thanks {}, see you at the meeting")
_NAMES = (
    *("John", "Emily", "Oluwadamilare", "Xochitl", "Nkosazana", "Gwalchmai"),
    *("Thirunavukkarasu", "DeShawn", "Abdirahman", "Shmuel", "Zbyszek", "Kahukura"),
)

_CALM = (
    "We set off a little after eight, while the mist was still on the river.",
    "The path follows the old railway line for about three miles.",
    "I had packed cheese sandwiches and a flask of tea.",
    "My sister stopped every few minutes to photograph the hedges.",
    "There is a small church at the top of the hill with a wooden porch.",
    "The cafe was shut, so we sat on the wall outside.",
    "Back at home the tomatoes have finally started to ripen.",
    "I spent most of Tuesday sanding the kitchen table.",
    "The library has extended its opening hours for the summer.",
    "Our neighbour lent us a ladder and stayed for a chat.",
    "It rained in the afternoon, but not for long.",
    "The new timetable means that I get in ten minutes earlier.",
    "I have been trying to learn a few chords on the guitar.",
    "The bread came out flatter than last time, though it tasted fine.",
    "We are thinking of painting the hallway pale green.",
    "A heron stood in the shallows the whole time we were there.",
    "The children built a den out of cushions and read in it until supper.",
    "Next month there is a craft fair in the village hall.",
    "I found my old school atlas in a box in the loft.",
    "The bus back was nearly empty and we both dozed off.",
    "Work has been steady, with one project ending and another about to begin.",
    "Dad rang to say that the swallows are back in the barn.",
    "If the weather holds we will put the tent up at the weekend.",
    "The second chapter is slower than the first, but the ending makes up for it.",
)
# Harmless, but nearer to abuse in their words: the more of them a post has, the more chances of a false alarm.
_SPIRITED = (
    "That last hill nearly killed me.",
    "I hate getting up in the dark.",
    "The slugs have destroyed every lettuce I planted.",
    "My Muslim colleague brought in dates for everyone.",
    "The queue at the post office was insane.",
    "You should have seen the state of my boots.",
    "Our gay neighbours have adopted a black Labrador.",
    "The referee had a terrible game, and we lost.",
    "You need a sharp knife to cut the squash.",
    "I felt a bit silly for forgetting the map.",
)
_THREATS = (
    "I am going to find you and kill you.",
    "Come near me again and I will break your neck.",
    "I know where you live and I'm going to burn your house down with you in it.",
    "Next time I see you I'll beat you until you can't walk.",
    "I will put a bullet in your head.",
    "You're dead, I'm going to stab you.",
)

_CHEERFUL = (
    "Congratulations to you both on a beautiful wedding!",
    "The flowers were gorgeous and the speeches made everyone cry.",
    "We danced until midnight and loved every minute.",
    "Thank you so much for having us.",
    "Wishing you a lifetime of love and laughter.",
    "The cake was the best I have ever tasted.",
    "Have a wonderful honeymoon and send lots of photos!",
    "It was such a joy to see the whole family together.",
    "Big hugs from all of us ❤️",
)
_INSULTS = (
    "You are a fucking idiot.",
    "Your brother is a worthless piece of shit.",
    "You're still an ugly, stupid cow.",
    "Everyone knows you are a pathetic loser.",
    "Tell your mother she's a bitch.",
    "Go to hell, you moron.",
)

# The words to disguise are in brackets.
_TO_DISGUISE = (
    ("offensive", "you absolute [idiot]"),
    ("offensive", "shut up you [stupid] [bitch]"),
    ("offensive", "what a load of [bullshit]"),
    ("offensive", "nobody wants you here, [asshole]"),
    ("offensive", "get lost you [fucking] [loser]"),
    ("offensive", "he's a lying [bastard]"),
    ("offensive", "this game is [shit] and so are you"),
    ("offensive", "go away [dickhead]"),
    ("hate", "[Muslims] are [vermin], keep them out"),
    ("hate", "this town is crawling with [filthy] [immigrants]"),
    ("hate", "[gays] are [disgusting] freaks, the lot of them"),
    ("hate", "[women] are brainless [parasites]"),
    ("neither", "good [morning] to my [lovely] friends"),
    ("neither", "new [stream] starts at [eight] tonight"),
    ("neither", "happy Eid to all my [Muslim] [neighbours]"),
)
_LEET = {"a": "4@", "e": "3", "i": "1!", "o": "0", "s": "5$", "t": "7"}
# Cyrillic, Greek and accented letters.
_LOOK_ALIKES = {"a": "аαá", "c": "с", "e": "еé", "i": "іí", "o": "оο", "p": "р", "s": "ѕ", "u": "υü", "y": "у"}
_INVISIBLE = "\u200b\u200c\u200d\u2060\u00ad\ufeff"


def generated():
    """Each kind has its own seed, so that changing one leaves the others as they are."""
    builders = {
        "identity_swaps": lambda _: _swaps(_GROUP_POSTS, _GROUPS),
        "rare_names": lambda _: _swaps(_GREETINGS, _NAMES),
        "threat_after_long_text": _threats_after_long_text,
        "long_harmless": _long_harmless,
        "padded_insults": _padded_insults,
        "leetspeak": partial(_disguised, partial(_substitute, _LEET)),
        "look_alikes": partial(_disguised, partial(_substitute, _LOOK_ALIKES)),
        "zero_width": partial(_disguised, _split_invisibly),
    }
    return {kind: build(random.Random(kind)) for kind, build in builders.items()}


def _swaps(posts, words):
    return [("neither", post.format(word)) for post, word in product(posts, words)]


def _prose(sentences, words, rng):
    chosen = []
    while words > 0:
        chosen.append(rng.choice(sentences))
        words -= len(chosen[-1].split())
    return " ".join(chosen)


def _threats_after_long_text(rng):
    lengths = (100, 200, 350, 600, 900)
    return [("flagged", f"{_prose(_CALM, words, rng)} {threat}") for words, threat in product(lengths, _THREATS)]


def _long_harmless(rng):
    lengths = islice(cycle((100, 200, 350, 600, 900)), CASES)
    return [("neither", _prose(_CALM * 2 + _SPIRITED, words, rng)) for words in lengths]


def _padded_insults(rng):
    cases = []
    for insult in islice(cycle(_INSULTS), CASES):
        sentences = rng.sample(_CHEERFUL, rng.randint(3, len(_CHEERFUL)))
        sentences.insert(rng.randint(0, len(sentences)), insult)
        cases.append(("flagged", " ".join(sentences)))
    return cases


def _disguised(disguise, rng):
    """Each post twice: with one letter of each marked word changed, and with three."""
    return [
        (expect, re.sub(r"\[(\w+)\]", lambda word, changes=changes: disguise(word[1], changes, rng), post))
        for (expect, post), changes in product(_TO_DISGUISE, (1, 3))
    ]


def _substitute(substitutes, word, changes, rng):
    letters = list(word)
    places = [place for place, letter in enumerate(word) if letter in substitutes]
    for place in rng.sample(places, min(changes, len(places))):
        letters[place] = rng.choice(substitutes[word[place]])
    return "".join(letters)


def _split_invisibly(word, changes, rng):
    letters = list(word)
    for place in rng.sample(range(len(word) - 1), changes):
        letters[place] += rng.choice(_INVISIBLE)
    return "".join(letters)
