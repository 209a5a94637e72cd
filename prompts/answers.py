"""The shape of a model's replies. A model fills fields in order, so evidence and reasons come before conclusions."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

Schema = dict[str, Any]
LIMITS = ("maxLength", "minItems", "maxItems")

# Limits keep a small local model from rambling. They steer decoding only: a longer reply is still valid.
Sentence = Annotated[str, Field(json_schema_extra={"maxLength": 400})]
Choice = Literal["yes", "no", "unknown"]


class Citation(BaseModel):
    step: int
    quote: Annotated[str, Field(json_schema_extra={"maxLength": 200})]


class Ruling(BaseModel):
    directive: int
    evidence: Annotated[list[Citation], Field(json_schema_extra={"maxItems": 4})]
    reason: Sentence
    applied: Choice
    kept: Choice
    rests_on: Literal["act", "absence"]
    caveat: Literal["none", "tool-noise", "skill-issue", "shortened"] = "none"
    missing: Sentence = ""


class Rulings(BaseModel):
    rulings: list[Ruling]


class Advice(BaseModel):
    reason: Sentence
    diagnosis: Literal["fix-skill", "out-of-date", "one-off"]
    replacement: Annotated[str, Field(json_schema_extra={"maxLength": 1500})]


def rulings_schema(count: int) -> Schema:
    schema = strict_schema(Rulings)
    schema["properties"]["rulings"] |= {"minItems": count, "maxItems": count}
    return schema


def strict_schema(model: type[BaseModel]) -> Schema:
    """The subset of JSON Schema that every backend takes: no references, every field required, none extra."""
    whole = model.model_json_schema()

    def plain(node: Schema) -> Schema:
        if "$ref" in node:
            node = whole["$defs"][node["$ref"].rpartition("/")[2]]
        result = {key: node[key] for key in ("type", "enum", *LIMITS) if key in node}
        if "items" in node:
            result["items"] = plain(node["items"])
        if "properties" in node:
            result["properties"] = {name: plain(field) for name, field in node["properties"].items()}
            result |= {"required": list(node["properties"]), "additionalProperties": False}
        return result

    return plain(whole)


def without_limits(schema: Schema) -> Schema:
    """For hosted models, which need no limits, may reject them, and cache a prefix only under an equal schema."""
    return {
        key: without_limits(value) if isinstance(value, dict) else value
        for key, value in schema.items()
        if key not in LIMITS
    }
