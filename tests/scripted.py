import random


class Script:
    """Dice that come up as listed. A test fails if it needs more, or a face that the die lacks."""

    def __init__(self, *faces):
        self.faces = list(faces)
        self.fallback = None

    def load(self, *faces):
        assert not self.faces, f"dice left unrolled: {self.faces}"
        self.faces = list(faces)

    def then_random(self, seed=0):
        self.fallback = random.Random(seed)

    def randint(self, low, high):
        if not self.faces and self.fallback:
            return self.fallback.randint(low, high)
        assert self.faces, f"an unscripted D{high} was rolled"
        face = self.faces.pop(0)
        assert low <= face <= high, f"a D{high} cannot show {face}"
        return face
