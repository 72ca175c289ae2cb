from .charts import Axis


def share_axis(title: str) -> Axis:
    """From nothing to everything, as for an expected score."""
    return Axis(0, 1, [(quarters / 4, f"{25 * quarters}%") for quarters in range(5)], title)
