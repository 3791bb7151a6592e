"""The sentences that say what a picture of a plane shows."""

from svmdash.studies.plane.projection import Plane
from svmdash.wording import joined, quoted, tr


def plane_notes(plane: Plane) -> list[str]:
    """Return one note, or none if the picture is simply the whole table."""
    sentences = []
    if plane.projected:
        sentences.append(
            tr(
                "The picture shows the first two principal components, and any model drawn on it is fitted "
                "on those alone."
            )
        )
    elif plane.has_other_columns:
        sentences.append(
            tr(
                "The picture shows {first} and {second}, and any model drawn on it is fitted on those alone.",
                first=quoted(plane.names[0]),
                second=quoted(plane.names[1]),
            )
        )
    if plane.has_blanks:
        sentences.append(tr("A blank cell is drawn at its column's median."))
    if plane.is_sampled:
        sentences.append(tr("Only a sample of the {count:,} rows is drawn.", count=plane.table_rows))
    return [joined(sentences)] if sentences else []
