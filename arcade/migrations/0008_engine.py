from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("arcade", "0007_pools_default"), ("fifsite", "0003_engine")]
    operations = [
        migrations.DeleteModel("ArcadeSettings"),
        migrations.DeleteModel("TableMove"),
        migrations.DeleteModel("Seat"),
        migrations.DeleteModel("Table"),
    ]
