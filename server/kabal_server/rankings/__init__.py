"""All that is derived from runs, and can be rebuilt from them: boards, ratings, streaks and profiles."""
