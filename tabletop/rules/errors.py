"""What can go wrong between the core and a plugin."""


class SetupError(ValueError):
    """Raise it in `prepare` to refuse a table. The `problems` appear at the option `field`."""

    def __init__(self, field: str, *problems: str) -> None:
        super().__init__(field, *problems)
        self.field = field
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(self.problems)


class PluginError(Exception):
    """The `plugin` of that id raised or broke its contract. `cause` says how."""

    def __init__(self, plugin: str, cause: str) -> None:
        super().__init__(plugin, cause)
        self.plugin = plugin
        self.cause = cause

    def __str__(self) -> str:
        return f"The plugin {self.plugin} failed: {self.cause}"


class PluginOverran(PluginError):
    """A call into a plugin ran over its time, now or a short while ago."""


class PluginChanged(ValueError):
    """A plugin cannot read what an earlier version of it stored."""

    def __init__(self, plugin: str, what: str) -> None:
        super().__init__(plugin, what)
        self.plugin = plugin
        self.what = what

    def __str__(self) -> str:
        return f"The plugin {self.plugin} cannot read {self.what}."


class PluginMissing(Exception):
    """A stored game needs a plugin that is not installed, or a later version of one."""


class IllegalAction(ValueError):
    """The action is not among those listed for the seat."""
