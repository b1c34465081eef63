"""A season and its table as the records that `--json` prints."""

from companion.app.seasons import Night, Season
from companion.ui.cli.output.json_lines import Record


def season_record(season: Season) -> Record:
    return {
        "type": "season",
        "title": season.title,
        "points": season.rules.points,
        "best": season.rules.best,
        "nights": list(map(_night, season.nights)),
        "unfinished": list(map(_night, season.unfinished)),
    }


def season_standings_record(season: Season) -> Record:
    rows = [
        row._asdict()
        | {
            "nights": [
                {
                    "id": night.id,
                    "place": own.place,
                    "points": own.points,
                    "dropped": own.is_dropped,
                }
                for night, own in zip(season.nights, row.nights, strict=True)
            ]
        }
        for row in season.standings
    ]
    return {**season_record(season), "type": "season_standings", "standings": rows}


def _night(night: Night) -> Record:
    return {"id": night.id, "title": night.title, "started": night.started_at.isoformat()}
