//! Completes the OpenAPI document with what holds for every route, so that no handler repeats it.

use serde_json::{Value, json};
use utoipa::PartialSchema;
use utoipa::openapi::OpenApi;

use super::Refusal;

pub fn complete(described: &OpenApi) -> Value {
    let refusal = |description| {
        let content = json!({ "application/json": { "schema": { "$ref": "#/components/schemas/Refusal" } } });
        json!({ "description": description, "content": content })
    };
    let mut document = json!(described);
    document["info"] = json!({
        "title": "Baton",
        "version": env!("CARGO_PKG_VERSION"),
        "description": "Times are epoch milliseconds, except on users and tokens, where they are ISO 8601.",
    });
    document["security"] = json!([{ "bearer": [] }]);
    let components = &mut document["components"];
    components["securitySchemes"] = json!({ "bearer": { "type": "http", "scheme": "bearer" } });
    components["schemas"]["Refusal"] = json!(Refusal::schema());
    components["schemas"]["Id"] = json!(super::Id::schema());
    components["responses"] = json!({
        "Refused": refusal(
            "400 bad input, 401 no valid token, 403 not allowed, 404 missing or someone else's, \
             409 a conflict or a quota, 413 too large, 429 too many requests"
        ),
        "Failed": refusal("500 a fault in Baton, 502 a fault at a model provider, 503 a server is out of reach"),
    });
    let schemas = components["schemas"].clone();
    for (path, item) in entries(&mut document["paths"]) {
        for (method, operation) in entries(item) {
            let words: Vec<_> = path.split(['/', '{', '}', '-', '*']).filter(|word| !word.is_empty()).skip(1).collect();
            operation["tags"] = json!([path.split('/').nth(2)]);
            operation["operationId"] = format!("{method}_{}", words.join("_")).into();
            describe_path_parameters(path, operation);
            describe_what_may_be_left_out(operation, &schemas);
            let responses = &mut operation["responses"];
            for (_, response) in entries(responses) {
                if response["description"].as_str().is_none_or(str::is_empty) {
                    response["description"] = "Success".into();
                }
                if let Some(event) = response.pointer_mut("/content/text~1event-stream/schema") {
                    let data = json!({ "type": "string", "contentMediaType": "application/json" });
                    let fields = json!({ "id": { "type": "string" }, "data": data });
                    *event = json!({ "type": "object", "properties": fields, "required": ["id", "data"] });
                }
            }
            responses["4XX"] = json!({ "$ref": "#/components/responses/Refused" });
            responses["5XX"] = json!({ "$ref": "#/components/responses/Failed" });
        }
    }
    document
}

/// utoipa finds only those of primitive types.
fn describe_path_parameters(path: &str, operation: &mut Value) {
    for name in path.split('/').filter_map(|segment| segment.strip_prefix('{')?.strip_suffix('}')) {
        let mut parameters = operation["parameters"].as_array().cloned().unwrap_or_default();
        if !parameters.iter().any(|parameter| parameter["name"] == name) {
            parameters.push(json!({ "name": name, "in": "path", "required": true, "schema": { "type": "string" } }));
        }
        operation["parameters"] = parameters.into();
    }
}

/// A blank query parameter counts as absent, and an absent body as `{}`.
fn describe_what_may_be_left_out(operation: &mut Value, schemas: &Value) {
    let parameters = operation.get_mut("parameters").and_then(Value::as_array_mut).into_iter().flatten();
    for parameter in parameters.filter(|parameter| parameter["in"] == "query" && parameter["required"] != true) {
        parameter["allowEmptyValue"] = true.into();
    }
    if let Some(body) = operation.get_mut("requestBody") {
        body["required"] = requires_a_field(&body["content"]["application/json"]["schema"], schemas).into();
    }
}

fn requires_a_field(schema: &Value, schemas: &Value) -> bool {
    let referred = schema["$ref"].as_str().and_then(|reference| schemas.get(reference.rsplit('/').next()?));
    let mut parts = schema["allOf"].as_array().into_iter().flatten().chain(referred);
    schema["required"].is_array() || parts.any(|part| requires_a_field(part, schemas))
}

fn entries(object: &mut Value) -> impl Iterator<Item = (&String, &mut Value)> {
    object.as_object_mut().into_iter().flatten()
}
