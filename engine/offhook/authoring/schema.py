"""The JSON Schema of domain.yaml, for editors."""

from typing import Any

from offhook.domain.spec import DomainSpec

_SCALAR = {"type": ["string", "number", "boolean"]}


def json_schema() -> dict[str, Any]:
    schema: dict[str, Any] = _as_typed(DomainSpec.model_json_schema())
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}


def _as_typed(node: Any) -> Any:
    """An editor reads `no` and `007` as a boolean and a number, where Offhook reads text."""
    if isinstance(node, list):
        return list(map(_as_typed, node))
    if not isinstance(node, dict):
        return node
    if node.get("type") == "string" and "enum" not in node:
        return {"enum": [node["const"], int(node["const"])]} if "const" in node else node | _SCALAR
    return {key: _as_typed(value) for key, value in node.items()}
