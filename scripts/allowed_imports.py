"""A kind of contract for import-linter: some packages may import only what is on a list.

`pyproject.toml` holds the list, and `lint-imports` runs the check.
"""

from collections.abc import Iterator

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, fields, output


class AllowedImports(Contract):
    """Covers every package of ours that is not `exempt`, so a new one is covered unasked.

    An entry of `allowed` is a module, such as "json" or "urllib.parse". Written as
    "chagok.vt -> wcwidth", it is allowed in that one package.
    """

    exempt = fields.SetField(subfield=fields.StringField())
    allowed = fields.SetField(subfield=fields.StringField())

    def check(self, graph: ImportGraph, verbose: bool) -> ContractCheck:
        (root,) = self.session_options["root_packages"]
        faults = [
            fault
            for module in sorted(graph.modules)
            if _inside(module, root) and not any(_inside(module, name) for name in self.exempt)
            for fault in self._faults_in(module, root, graph)
        ]
        return ContractCheck(kept=not faults, metadata={"faults": faults})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for fault in check.metadata["faults"]:
            output.print_error(fault, bold=False)
        output.new_line()

    def _faults_in(self, module: str, root: str, graph: ImportGraph) -> Iterator[str]:
        allowed = self._allowed_in(module)
        for imported in sorted(graph.find_modules_directly_imported_by(module)):
            if _inside(imported, root) or imported in allowed:
                continue
            # The graph knows both `urllib.parse` and `urllib.request` as just `urllib`, so only
            # the line itself can show that it is `from urllib.parse import ...`.
            for detail in graph.get_import_details(importer=module, imported=imported):
                line = detail["line_contents"]
                if not any(line.startswith(f"from {name} import ") for name in allowed):
                    yield f"{module}, line {detail['line_number']}: {imported} is not allowed"

    def _allowed_in(self, module: str) -> set[str]:
        allowed = set()
        for entry in self.allowed:
            package, _, name = entry.rpartition(" -> ")
            if not package or _inside(module, package):
                allowed.add(name)
        return allowed


def _inside(module: str, package: str) -> bool:
    return module == package or module.startswith(f"{package}.")
