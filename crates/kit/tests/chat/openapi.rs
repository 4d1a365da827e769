//! The OpenAPI document, as one snapshot for each tag. After a change to a route, run with `INSTA_UPDATE=always`.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::{api_only, text};

#[tokio::test]
async fn the_document_is_as_reviewed() {
    let stack = api_only().start().await;
    let document = stack.stranger().get("/api/openapi.json").await.body;
    let mut by_tag = BTreeMap::<_, Value>::new();
    for (path, item) in document["paths"].as_object().unwrap() {
        by_tag.entry(path.split('/').nth(2).unwrap()).or_default()[path] = item.clone();
    }
    for (tag, paths) in by_tag {
        let mut components = BTreeMap::new();
        collect_references(&document, &paths, &mut components);
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_json_snapshot!(format!("openapi_{tag}"), json!({ "paths": paths, "components": components }));
        });
    }
}

#[tokio::test]
async fn every_route_refuses_strangers_and_disabled_users_unless_it_says_that_it_is_open() {
    let stack = api_only().start().await;
    let (admin, disabled) = (stack.admin().await, stack.user("disabled").await);
    let id = admin.get("/api/users").await.data()[1]["id"].clone();
    admin.patch(format!("/api/users/{}", text(&id)), json!({ "status": "disabled" })).await.data();

    let document = stack.stranger().get("/api/openapi.json").await.body;
    for (at, (path, item)) in document["paths"].as_object().unwrap().iter().enumerate() {
        let filled: Vec<_> = path.split('/').map(|part| if part.starts_with('{') { "1" } else { part }).collect();
        let stranger = stack.stranger().with_header("x-forwarded-for", &format!("192.0.2.{}", at % 256));
        for (method, operation) in item.as_object().unwrap() {
            let parameters = operation["parameters"].as_array().into_iter().flatten();
            let described = parameters.filter(|parameter| parameter["in"] == "path").count();
            assert_eq!(described, path.matches('{').count(), "the parameters of {method} {path}");
            if operation["security"].is_null() {
                for (caller, status) in [(&stranger, 401), (&disabled, 403)] {
                    let reply = caller.raw(method.to_uppercase().parse().unwrap(), filled.join("/"), "{}").await;
                    assert_eq!(reply.status, status, "{method} {path}: {}", reply.text);
                }
            }
        }
    }
}

/// Fails on a reference to nothing.
fn collect_references<'a>(document: &'a Value, value: &'a Value, found: &mut BTreeMap<&'a str, &'a Value>) {
    if let Some(reference) = value["$ref"].as_str() {
        let target = document.pointer(&reference[1..]).unwrap_or_else(|| panic!("{reference} is not in the document"));
        if found.insert(reference, target).is_none() {
            collect_references(document, target, found);
        }
    }
    let fields = value.as_object().into_iter().flat_map(|fields| fields.values());
    for inner in fields.chain(value.as_array().into_iter().flatten()) {
        collect_references(document, inner, found);
    }
}
