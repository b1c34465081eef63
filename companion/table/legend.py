"""How to work the tray just now."""

from companion.table import buttons
from companion.table.situation import Situation


def legend_of(now: Situation) -> tuple[tuple[str, ...], str]:
    """For its own display, and for the console."""
    prompt = next(iter(now.match.prompts), None)
    if "buttons" in now.device_features:
        entry, *meanings = buttons.layout(now)
        labels = [meaning.label for meaning in meanings]
        public = "" if prompt and prompt.secret else entry
        return (entry, *labels), f"{public}  {' | '.join(label or '-' for label in labels)}".strip()
    if "keys" not in now.device_features or now.proposed:
        return (), ""
    if prompt is None:
        return (f"Hold 0: {'go on' if now.occasion else 'rematch'}",), ""
    return (prompt.keypad_help(),), "" if prompt.kind == "dice" else prompt.keypad_help()
