//! What the manifests and the compose file give a binary is what its `--help` says that it takes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::Command;

use baton_kit::Binary;
use serde::Deserialize;
use serde_json::Value;

use crate::{files, in_repository, read};

type Names = BTreeSet<String>;

#[test]
fn kubernetes_gives_each_binary_its_own_settings() {
    let documents = kubernetes();
    let mut config_maps: BTreeMap<&str, Names> = BTreeMap::new();
    for map in documents.iter().flat_map(|document| items(&document["configMapGenerator"])) {
        assert!(map["envs"].is_null(), "this test reads only literals");
        let names = items(&map["literals"]).iter().map(|literal| name_in(text(literal)));
        config_maps.entry(text(&map["name"])).or_default().extend(names);
    }

    for binary in Binary::ALL {
        let mut given = Names::new();
        for container in containers(&documents).filter(|container| container["name"] == binary.name()) {
            given.extend(items(&container["env"]).iter().map(|variable| text(&variable["name"]).into()));
            for source in items(&container["envFrom"]) {
                given.extend(config_maps[text(&source["configMapRef"]["name"])].clone());
            }
        }
        check(binary, &given);
    }
}

#[test]
fn compose_gives_each_binary_its_own_settings() {
    let documents =
        ["compose", "work"].map(|name| yaml(&in_repository(&format!("deploy/compose/{name}.yaml")))).concat();
    for binary in Binary::ALL {
        let mut given = Names::new();
        for service in documents.iter().map(|document| &document["services"][binary.name()]) {
            given
                .extend(service["environment"].as_object().into_iter().flat_map(|variables| variables.keys().cloned()));
            if !service["env_file"].is_null() {
                given.extend(names_in(&read(in_repository("deploy/compose/settings.example.env"))));
            }
        }
        check(binary, &given);
    }
}

#[test]
fn each_secret_that_is_needed_is_made_afresh() {
    let make = || output(&mut Command::new(in_repository("deploy/secrets.sh")));
    let (first, second) = (make(), make());
    assert!(first.lines().zip(second.lines()).all(|(one, other)| one != other), "{first}");

    let documents = kubernetes();
    let variables = containers(&documents).flat_map(|container| items(&container["env"]));
    let secrets = variables.map(|variable| &variable["valueFrom"]["secretKeyRef"]);
    let needed = secrets.filter(|secret| secret["optional"] != true).filter_map(|secret| secret["key"].as_str());
    assert_eq!(Names::from_iter(needed.map(String::from)), names_in(&first));
}

/// As the gateway takes no database URL and no key, this also keeps those from it.
fn check(binary: Binary, given: &Names) {
    let help = output(Command::new(binary.path()).env_clear().arg("--help"));
    let variables =
        |text: &str| Names::from_iter(text.split('<').filter_map(|rest| Some(rest.split_once('>')?.0.into())));
    let usage = help.lines().find(|line| line.starts_with("Usage:")).unwrap();
    let (taken, required) = (variables(&help), variables(usage));
    assert!(required.contains("NATS_URL"), "{usage}");

    let name = binary.name();
    assert_eq!(given - &taken, Names::new(), "{name} has no such setting");
    assert_eq!(&required - given, Names::new(), "{name} cannot start without these");
}

fn kubernetes() -> Vec<Value> {
    files(&in_repository("deploy/kubernetes"), "yaml").iter().flat_map(|path| yaml(path)).collect()
}

fn containers(documents: &[Value]) -> impl Iterator<Item = &Value> {
    documents.iter().flat_map(|document| items(&document["spec"]["template"]["spec"]["containers"]))
}

fn yaml(path: &Path) -> Vec<Value> {
    let document = |source| {
        let mut document = serde_yaml_ng::Value::deserialize(source).unwrap();
        // Each pass resolves one level of merge keys.
        (0..2).for_each(|_| document.apply_merge().unwrap());
        serde_json::to_value(document).unwrap()
    };
    let source = read(path);
    serde_yaml_ng::Deserializer::from_str(&source).map(document).collect()
}

fn names_in(env_file: &str) -> Names {
    env_file.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(name_in).collect()
}

fn name_in(assignment: &str) -> String {
    assignment.split('=').next().unwrap().into()
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn output(command: &mut Command) -> String {
    String::from_utf8(command.output().unwrap().stdout).unwrap()
}
