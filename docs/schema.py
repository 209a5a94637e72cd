"""Writes report.schema.json from the report's models: `python docs/schema.py`."""

import json
from pathlib import Path

from reports.storage import json_schema

if __name__ == "__main__":
    schema = json.dumps(json_schema(), indent=2) + "\n"
    Path(__file__).with_name("report.schema.json").write_text(schema, encoding="utf-8", newline="\n")
