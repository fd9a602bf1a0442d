"""All that is derived from runs, and can be rebuilt from them: leaderboards, ratings and streaks."""
