"""What cltrack writes agrees with the published schema."""

import json

from jsonschema import Draft202012Validator

from harness import COMMAND, HERE, JOB, CommandTest, sample

SCHEMA = json.loads((HERE.parents[1] / "report" / "report.schema.json").read_text())


def closed(schema):
    """The schema, but refusing fields that it does not describe."""
    if not isinstance(schema, dict):
        return schema
    copy = {key: closed(value) for key, value in schema.items()}
    return {**copy, "additionalProperties": False} if "properties" in schema else copy


VALIDATOR = Draft202012Validator(closed(SCHEMA))


class Schema(CommandTest):
    def test_is_a_schema_that_the_samples_meet(self):
        Draft202012Validator.check_schema(SCHEMA)
        VALIDATOR.validate(sample())
        VALIDATOR.validate(sample("least.json"))

    def test_refuses_a_wrong_report(self):
        report = sample()
        report["findings"][0]["keeps_alive"][0]["stack"][0]["line"] = "17"
        self.assertFalse(VALIDATOR.is_valid(report))

    def test_describes_every_field_of_runs_and_of_their_merge(self):
        self.execute(COMMAND, "--json=run.json", f"{JOB}-drop-in", "markup", status=23)
        self.execute(COMMAND, "--json=empty.json", "true", status=0)
        self.execute(COMMAND, "report", "--json=all.json", ".", HERE / "samples", status=23)
        for name in ("run.json", "empty.json", "all.json"):
            VALIDATOR.validate(self.load(name))
