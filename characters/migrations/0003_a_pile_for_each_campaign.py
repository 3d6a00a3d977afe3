from typing import Any

from django.db import migrations


def furnish(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    carriers, delves = (apps.get_model("characters", name) for name in ("Carrier", "Delve"))
    for campaign in apps.get_model("campaigns", "Campaign").objects.using(database):
        carriers.objects.using(database).create(campaign=campaign, name="Party pile", sort="pile")
        delves.objects.using(database).create(campaign=campaign)


class Migration(migrations.Migration):
    dependencies = [("characters", "0002_the_evening")]
    operations = [migrations.RunPython(furnish, migrations.RunPython.noop)]
