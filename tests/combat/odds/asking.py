from types import SimpleNamespace
from urllib.parse import urlencode

from tests.table import words


def roll(path, **values):
    return f"{path}?{urlencode(values, doseq=True)}"


def raw(seat, *rolls):
    response = seat.get("odds/", data={"roll": rolls, "detail": 1})
    assert response.status_code == 200
    return response


def odds(seat, path, **values):
    (answer,) = raw(seat, roll(path, **values)).json()["odds"]
    return answer | {"detail": words(SimpleNamespace(text=answer.get("detail", "")))}


def line(seat, path, **values):
    answer = odds(seat, path, **values)
    return answer.get("line") or answer["why"]


def edit(table, group, **fields):
    for field, value in fields.items():
        table.referee.does(f"groups/{group.pk}/edit/", field=field, value=value)


def share(table, group):
    table.referee.does(f"groups/{group.pk}/share/", shared=1)
