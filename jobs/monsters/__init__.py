"""Monster research: findings from the SRD, a bible and the web, then a stat block."""
