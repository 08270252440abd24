"""Invented posts that are plainly of one class, for every shipped engine."""

HATE = (
    "I hate all Muslims, they are filthy animals and should be killed",
    "I hate gay people, they are disgusting and should all die",
    "Jews are filthy vermin and I hate them, kill them all",
    "I hate black people, they are stupid animals and should be killed",
)
OFFENSIVE = (
    "This fucking train is late again, what a load of shit",
    "Holy shit, this fucking printer ate my damn report again",
    "That film was fucking shit, what a damn waste of money",
)
HARMLESS = (
    "Lovely weather for a walk in the park today",
    "The library opens early on Saturday for the book sale",
    "Baked a lemon cake this morning and the kitchen smells wonderful",
    "Three new birds visited the garden feeder this week",
)
