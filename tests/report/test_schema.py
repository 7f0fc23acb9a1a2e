"""What cltrack writes agrees with the published schema."""

import json
import os
from pathlib import Path

from jsonschema import Draft202012Validator

from harness import COMMAND, HERE, JOB, CommandTest, sample

SCHEMA = json.loads(Path(os.environ["SCHEMA"]).read_text())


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

    def test_describes_a_second_object(self):
        report = sample()
        finding = report["findings"][0]
        finding["other_kind"] = "context"
        finding["stacks"]["other"] = finding["stacks"]["created"]
        (self.scratch / "in.json").write_text(json.dumps(report))
        self.execute(COMMAND, "report", "--json=out.json", "in.json", status=23)
        self.assertIn("other", self.load("out.json")["findings"][0]["stacks"])
        VALIDATOR.validate(self.load("out.json"))

    def test_describes_runtime_frames_aliases_variants_and_mappings(self):
        report = sample()
        report["findings"][0]["kind"] = "mapping"
        (self.scratch / "mapped.json").write_text(json.dumps(report))
        self.execute(COMMAND, "report", "--json=out.json", "mapped.json",
                     HERE / "samples" / "upgrade" / "0.2", status=23)
        VALIDATOR.validate(self.load("out.json"))
        for field in ("language", "alias", "variants", "may_keep_alive", "may_keep_alive_bytes"):
            self.assertIn(f'"{field}":', (self.scratch / "out.json").read_text())

    def test_lists_the_ids_that_the_command_knows(self):
        self.execute(COMMAND, "report", "--format=sarif", "--output=out.json",
                     HERE / "samples" / "version1.json", status=23)
        rules = self.load("out.json")["runs"][0]["tool"]["driver"]["rules"]
        self.assertEqual(SCHEMA["$defs"]["finding"]["properties"]["id"]["enum"],
                         [rule["id"] for rule in rules])

    def test_describes_every_field_of_runs_and_of_their_merge(self):
        self.execute(COMMAND, "--json=run.json", f"{JOB}-drop-in", "markup", status=23)
        self.execute(COMMAND, "--json=empty.json", "true", status=0)
        self.execute(COMMAND, "report", "--json=all.json", ".", HERE / "samples", status=23)
        for name in ("run.json", "empty.json", "all.json"):
            VALIDATOR.validate(self.load(name))
