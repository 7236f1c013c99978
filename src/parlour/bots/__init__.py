"""A bot writer's tools: measuring a bot, loading one, and solving positions."""
