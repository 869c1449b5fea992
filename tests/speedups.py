"""Hundreds of tests each make a Flask application. These spare them from compiling it afresh."""

from functools import cache, partial

from flask import Flask
from jinja2 import FileSystemBytecodeCache
from werkzeug.routing import Rule


class LazyRule(Rule):
    """Werkzeug compiles two `url_for` functions for every route, and a test calls few of them."""

    def _compile_builder(self, append_unknown=True):
        compiled = cache(partial(super()._compile_builder, append_unknown))
        return lambda rule, /, *values, **named: compiled()(rule, *values, **named)


def speed_up_flask(folder):
    """For this process only. Real servers run as they are."""
    Flask.url_rule_class = LazyRule
    Flask.jinja_options = {"bytecode_cache": FileSystemBytecodeCache(str(folder))}
