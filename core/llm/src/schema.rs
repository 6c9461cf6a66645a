//! An answer's type as a JSON schema that every provider accepts, and as a sketch for the prompt.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

/// Closed, all required, with no bounds or references. It keeps descriptions and defaults, which [`for_wire`] drops.
pub fn of<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
    simplify(settings.into_generator().into_root_schema_for::<T>().as_value())
}

fn simplify(schema: &Value) -> Value {
    let options = alternatives(schema);
    let (nulls, others): (Vec<&Value>, Vec<&Value>) = options.iter().partition(|option| option["type"] == "null");
    let mut simple = match others[..] {
        [] => simplify_plain(schema),
        [only] if only.get("const").is_none() => simplify(only),
        // An enum whose variants have doc comments, or a union of enums.
        _ => json!({ "type": "string", "enum": names(schema) }),
    };
    for key in ["description", "default"] {
        if let Some(value) = schema.get(key) {
            simple[key] = value.clone();
        }
    }
    let nullable = !nulls.is_empty() || list(&schema["type"]).contains(&json!("null"));
    if nullable {
        json!({ "description": schema["description"], "anyOf": [simple, { "type": "null" }] })
    } else {
        simple
    }
}

fn simplify_plain(schema: &Value) -> Value {
    let kind = list(&schema["type"]).iter().find(|kind| *kind != "null").unwrap_or(&schema["type"]);
    match kind.as_str() {
        Some("object") => {
            let properties: Map<_, _> = fields(schema).map(|(name, field)| (name.clone(), simplify(field))).collect();
            let required: Vec<_> = properties.keys().cloned().collect();
            json!({ "type": kind, "properties": properties, "required": required, "additionalProperties": false })
        }
        Some("array") => json!({ "type": kind, "items": simplify(&schema["items"]) }),
        _ if names(schema).is_empty() => json!({ "type": kind }),
        _ => json!({ "type": "string", "enum": names(schema) }),
    }
}

/// The prompt carries the descriptions already.
pub fn for_wire(schema: &Value) -> Value {
    let Some(keywords) = schema.as_object() else { return schema.clone() };
    let kept = keywords.iter().filter(|(keyword, _)| !matches!(keyword.as_str(), "description" | "default"));
    kept.map(|(keyword, value)| {
        let value = match keyword.as_str() {
            "properties" => fields(schema).map(|(name, field)| (name.clone(), for_wire(field))).collect(),
            "anyOf" => list(value).iter().map(for_wire).collect(),
            "items" => for_wire(value),
            _ => value.clone(),
        };
        (keyword.clone(), value)
    })
    .collect()
}

/// The shape in TypeScript's notation, which takes a fraction of a schema's tokens. Some servers enforce a schema
/// without showing it to the model.
pub fn sketch(schema: &Value) -> String {
    sketch_at(schema, 1)
}

fn sketch_at(schema: &Value, depth: usize) -> String {
    if let Some(inner) = optional(schema) {
        return format!("{} | null", sketch_at(inner, depth));
    }
    match schema["type"].as_str() {
        Some("array") => format!("[{}]", sketch_at(&schema["items"], depth)),
        Some("object") => {
            let sketched = fields(schema).map(|(name, field)| {
                let comment = field["description"].as_str().map(|text| format!(" /* {} */", text.replace('\n', " ")));
                format!("\"{name}\": {}{}", sketch_at(field, depth + 1), comment.unwrap_or_default())
            });
            let sketched: Vec<String> = sketched.collect();
            if depth == 1 {
                format!("{{\n{}\n}}", sketched.join(",\n"))
            } else {
                format!("{{{}}}", sketched.join(", "))
            }
        }
        kind if names(schema).is_empty() => kind.unwrap_or("string").to_owned(),
        _ => names(schema).iter().map(|name| format!("\"{name}\"")).collect::<Vec<_>>().join("|"),
    }
}

/// What a nullable schema holds when it is not null.
pub fn optional(schema: &Value) -> Option<&Value> {
    schema.get("anyOf")?.get(0)
}

pub fn fields(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flatten()
}

/// The values that an enum allows.
pub fn names(schema: &Value) -> Vec<&str> {
    let own = list(&schema["enum"]).iter().chain(schema.get("const")).filter_map(Value::as_str);
    own.chain(alternatives(schema).iter().flat_map(names)).collect()
}

fn alternatives(schema: &Value) -> &[Value] {
    schema.get("anyOf").or(schema.get("oneOf")).map_or(&[], list)
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
