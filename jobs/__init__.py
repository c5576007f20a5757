"""Each kind of job: its rules, its state machine and its task handlers. No Ray, no NATS."""
