"""The `>>>` examples in a page of the docs."""

import doctest


def examples_pass(text):
    examples = doctest.DocTestParser().get_doctest(text.replace("```", ""), {}, "page", None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    return tried and not failed
