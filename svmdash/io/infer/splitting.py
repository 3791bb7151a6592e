"""How a table should be split: at random, by group or by time."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pandas as pd

from svmdash.data.dataset import Dataset
from svmdash.data.schema import Kind
from svmdash.errors import InputError
from svmdash.wording import quoted, tr


def choose_split(
    data: Dataset,
    *,
    group: str | bool | None = None,
    time: str | bool | None = None,
    keep: Collection[str] = (),
) -> Dataset:
    """Return the rows with the group and the time order that the user gave."""
    if isinstance(group, str):
        data = replace(data, group=group)
        data.check_groups()
    if time is True:
        data = replace(data, order=np.arange(len(data)))
    elif isinstance(time, str):
        if time not in data.columns_of(Kind.DATE, Kind.NUMBER):
            raise InputError(tr("{column} holds no dates or numbers.", column=quoted(time)))
        data = replace(
            data,
            order=pd.factorize(data.features[time], sort=True)[0],
            time=time,
            features=data.features.drop(columns=time),
            extras=data.extras.assign(**{time: data.features[time]}),
        )
    return data
