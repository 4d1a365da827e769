//! The OpenAPI document, as one snapshot for each tag. After a change to a route, run with `INSTA_UPDATE=always`.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::api_only;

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
