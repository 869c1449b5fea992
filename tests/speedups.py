"""Hundreds of tests each make a Flask application. These spare them from compiling it afresh."""

from flask import Flask
from jinja2 import FileSystemBytecodeCache
from werkzeug.routing import Rule

_parsed = {}


class LazyRule(Rule):
    def _parse_rule(self, rule):
        """Every application has the same routes."""
        if rule not in _parsed:
            start = len(self._trace)
            parts = list(super()._parse_rule(rule))
            _parsed[rule] = parts, self._trace[start:], dict(self._converters)
            return parts
        parts, trace, converters = _parsed[rule]
        self._trace += trace
        self._converters |= converters
        self.arguments |= converters.keys()
        return parts

    def _compile_builder(self, append_unknown=True):
        """Werkzeug compiles two `url_for` functions for every route, and a test calls few."""
        compile_builder, compiled = super()._compile_builder, []

        def build(rule, /, *values, **named):
            if not compiled:
                compiled.append(compile_builder(append_unknown))
            return compiled[0](rule, *values, **named)

        return build


def speed_up_flask(folder):
    """For this process only. Real servers run as they are."""
    Flask.url_rule_class = LazyRule
    Flask.jinja_options = {"bytecode_cache": FileSystemBytecodeCache(str(folder))}
