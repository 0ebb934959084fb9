from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("game", "0006_table_defaults"), ("fifsite", "0003_engine")]
    operations = [migrations.DeleteModel("Rating"), migrations.DeleteModel("Record")]
