"""Finds what a later OpenAPI document takes away from programs written for an earlier one."""

_LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
_UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")


def breaks(old, new):
    """Describe each break, starting with where it is."""
    return list(_Comparison(old, new).breaks())


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new
        self.compared = set()

    def breaks(self):
        for kind, components in self.old["components"].items():
            for name in components.keys() - self.new["components"].get(kind, {}).keys():
                yield f"{name}: the component is gone"
        for path, operations in self.old["paths"].items():
            for method, old in operations.items():
                where, new = f"{method} {path}", self.new["paths"].get(path, {}).get(method)
                yield from self.operation(where, old, new) if new else [f"{where}: is gone"]

    def operation(self, where, old, new):
        for key in ("operationId", "tags"):
            if old[key] != new[key]:
                yield f"{where}: {key} changed"
        if any(way not in new.get("security", [way]) for way in old.get("security", [{}])):
            yield f"{where}: a way to authenticate is gone"
        yield from self.fields(where, _parameters(old), _parameters(new), is_input=True)
        old_body, new_body = old.get("requestBody", {}), new.get("requestBody", {})
        if new_body.get("required") and not old_body.get("required"):
            yield f"{where}: the body is newly required"
        yield from self.content(f"{where} body", old_body, new_body, is_input=True)
        for status, answer in old["responses"].items():
            if status not in new["responses"]:
                yield f"{where} {status}: is gone"
                continue
            answers = _resolved(self.old, answer), _resolved(self.new, new["responses"][status])
            yield from self.content(f"{where} {status}", *answers, is_input=False)
            for header in answers[0].get("headers", {}).keys() - answers[1].get("headers", {}):
                yield f"{where} {status}: the header {header} is gone"

    def content(self, where, old, new, *, is_input):
        for media, shape in old.get("content", {}).items():
            if later := new.get("content", {}).get(media):
                yield from self.schema(where, shape["schema"], later["schema"], is_input=is_input)
            else:
                yield f"{where}: {media} is gone"

    def schema(self, where, old, new, *, is_input):
        later_forms = _forms(self.new, new)
        for form in _forms(self.old, old):
            tries = [self.form(where, form, later, is_input=is_input) for later in later_forms]
            yield from min(tries, key=len)

    def form(self, where, old, new, *, is_input):
        if "name" in old:
            if new.get("name") != old["name"]:
                return [f"{where}: is no longer a {old['name']}"]
            if (old["name"], is_input) in self.compared:
                return []
            self.compared.add((old["name"], is_input))
        found = [f"{where}: {change}" for change in _narrowings(old, new, is_input=is_input)]
        found += self.fields(where, old, new, is_input=is_input)
        for part in ("items", "additionalProperties"):
            if isinstance(old.get(part), dict):
                found += self.schema(f"{where}[]", old[part], new.get(part, {}), is_input=is_input)
        return found

    def fields(self, where, old, new, *, is_input):
        for name, field in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                later = new["properties"][name]
                yield from self.schema(f"{where}.{name}", field, later, is_input=is_input)
            else:
                yield f"{where}.{name}: is gone"
        before, now = set(old.get("required", ())), set(new.get("required", ()))
        for name in sorted(now - before if is_input else before - now):
            yield f"{where}.{name}: is {'newly required' if is_input else 'no longer promised'}"


def _narrowings(old, new, *, is_input):
    allowed = _types(new) | ({"integer"} if "number" in _types(new) else set())
    if "type" in new and not ("type" in old and _types(old) <= allowed):
        yield "the type narrowed"
    if "enum" in new and not ("enum" in old and all(each in new["enum"] for each in old["enum"])):
        yield "an enum value is gone"
    if "default" in old and new.get("default") != old["default"]:
        yield "the default changed"
    if is_input:
        for bound in new.keys() & old.keys() & {*_LOWER_BOUNDS, *_UPPER_BOUNDS}:
            if new[bound] > old[bound] if bound in _LOWER_BOUNDS else new[bound] < old[bound]:
                yield f"{bound} narrowed"


def _types(schema):
    given = schema.get("type", [])
    return {given} if isinstance(given, str) else set(given)


def _parameters(operation):
    """Give the parameters as the fields of an object."""
    named = {f"{each['in']}:{each['name']}": each for each in operation.get("parameters", ())}
    return {
        "properties": {name: each["schema"] for name, each in named.items()},
        "required": [name for name, each in named.items() if each.get("required")],
    }


def _forms(document, schema):
    """List the plain schemas that a value may match, with references followed."""
    schema = with_default(schema)
    for key in ("oneOf", "anyOf", "allOf"):
        if key in schema:
            return [form for each in schema[key] for form in _forms(document, each)]
    return [_resolved(document, schema)]


def with_default(schema):
    """Put a `default` that stands alone in an `allOf` back beside the rest of its schema."""
    *parts, last = schema.get("allOf", [{}])
    if last.keys() != {"default"}:
        return schema
    rest = {key: value for key, value in schema.items() if key != "allOf"}
    return rest | last | ({"allOf": parts} if parts else {})


def _resolved(document, schema):
    if "$ref" not in schema:
        return schema
    kind, name = schema["$ref"].split("/")[-2:]
    return document["components"][kind][name] | {"name": name}
