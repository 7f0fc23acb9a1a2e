"""A job under a real mpirun."""

import os

from harness import COMMAND, JOB, CommandTest


class Job(CommandTest):
    def test_leaks_on_two_of_four_ranks_are_one_finding_that_names_both(self):
        (self.scratch / "out").mkdir()
        as_root = ["--allow-run-as-root"] if os.geteuid() == 0 else []
        # Rank 3 comes late, when mpirun would have killed it for the status of rank 1.
        late = '[ "$OMPI_COMM_WORLD_RANK" != 3 ] || sleep 1.3; exec "$0" halo'
        self.execute("mpirun", *as_root, "--oversubscribe", "-n", "4",
                     COMMAND, "--json=out/%h.%p.json", "sh", "-c", late, JOB, status=23,
                     OMPI_MCA_plm_rsh_agent="false", OMPI_MCA_odls_base_sigkill_timeout="0")
        text = self.execute(COMMAND, "report", "--json=job.json", "out", status=23)
        self.assertIn("in ranks 1, 3\n", text)

        report = self.load("job.json")
        self.assertEqual([process["rank"] for process in report["processes"]], [0, 1, 2, 3])
        [leak] = report["findings"]
        self.assertEqual((leak["id"], leak["count"], leak["ranks"]), ("leak", 2, [1, 3]))
        self.assertEqual(leak["stacks"]["created"][0]["function"], "exchange_halo")
