"""What to do about a problem, for somebody with a phone. It names buttons, never typed words."""

from companion.referee.messages import Notice, Refusal

REMEDIES = {
    "doubtful": "If it really is so, tap Insist.",
    "game_over": "Start the next one, or tap Undo.",
    "game_not_over": "Finish it first.",
    "no_such_move": "Moves lists their numbers.",
    "cannot_give_throw": "Tap Undo to take it back.",
    "no_device": "Tap each throw on a phone.",
    "refereed_heat": "It can be corrected only on the computer.",
    "heat_keeps_result": "It can be changed on the computer. That would change these:",
    "log_damaged": "The computer can check the log, and has copies of it.",
}


def with_remedy(message: Notice | Refusal) -> str:
    if message.code in REMEDIES:
        text = f"{message.text} {REMEDIES[message.code]}"
    elif "expected" in message.data:
        text = f"{message.text.removesuffix('.')}: give {message.data['expected']}."
    else:
        text = message.text
    if "fits" in message.data:
        text += f" If it was {message.data['fits']}'s throw, tap Wrong player."
    return text
