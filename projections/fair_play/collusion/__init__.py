"""Whether two players cheat together: their choices, against cards that they should not have known."""
