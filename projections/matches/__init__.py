"""What is known of stored matches: audits, findings, search and players' names."""
