"""Texts written for these tests."""

FERRY = [
    "The harbour ferry returned to service on Monday after a winter in dry dock.",
    "Engineers replaced both propellers and rebuilt the landing ramp at the northern pier.",
    "The crossing now takes 25 minutes, and the first boat leaves shortly before dawn.",
    "The operator said that bicycles are allowed on the upper deck during the summer.",
]
REWORDED = "Engineers replaced both propellers and also rebuilt the landing ramp at the north pier."
OTHER_FIGURE = FERRY[2].replace("25", "40")
NEGATED = FERRY[3].replace("are allowed", "are not allowed")

GARDEN = [
    "Volunteers planted a row of pear trees behind the old library last weekend.",
    "A beekeeper has offered to look after the hives until the autumn harvest.",
    "Schoolchildren will paint the benches once the weather turns warm and dry.",
]
JAPANESE = [
    "港のフェリーは月曜日に運航を再開した。",
    "船長は「波は穏やかだった。」と笑顔で話した。",
]
WITNESS = "This plain sentence is read last, to show that the extension has had its chance."


def paragraphs(*sentences):
    return "".join(f"<p>{sentence}</p>" for sentence in sentences)
