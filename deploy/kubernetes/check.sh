#!/usr/bin/env bash
# Has a private kube-apiserver judge every manifest, in a server-side dry run under the restricted Pod Security level.
# It needs etcd, kube-apiserver, kubectl, openssl, jq and python3, and touches no cluster of yours.
set -euo pipefail
cd "$(dirname "$0")"

main() {
    scratch=$(mktemp -d)
    trap 'kill -KILL $(jobs -p) 2>/dev/null; wait 2>/dev/null; rm -rf "$scratch"' EXIT
    start_cluster

    kubectl apply --server-side -f base/namespace.yaml >/dev/null
    kubectl create serviceaccount default >/dev/null
    for overlay in base trial production; do
        kubectl kustomize $overlay >"$scratch/all.yaml"
        admit --warnings-as-errors
        echo "$overlay: admitted as restricted"
    done

    mkdir "$scratch/kubernetes" && cp -R base production work "$scratch/kubernetes"
    sed -E 's/^# (components:|  - \.\.\/work)$/\1/' production/kustomization.yaml \
        >"$scratch/kubernetes/production/kustomization.yaml"
    kubectl kustomize "$scratch/kubernetes/production" >"$scratch/all.yaml"
    # This also shows that the level is enforced at all.
    admit 2>"$scratch/refusal" && fail "The restricted level admitted Work's worker."
    grep -q 'pods "worker" is forbidden: violates PodSecurity' "$scratch/refusal" || fail "$(cat "$scratch/refusal")"
    objects | jq 'select(.kind == "Namespace")' | kubectl apply --server-side -f - >/dev/null
    admit 2>"$scratch/refusal" || fail "$(cat "$scratch/refusal")"
    echo "production with work: refused as restricted, and admitted at its own level"
}

# A level is enforced on pods and not on what makes them, so each template is also tried as a pod.
admit() {
    kubectl apply --server-side --dry-run=server --validate=strict "$@" -f "$scratch/all.yaml" >/dev/null &&
        objects | jq 'select(.spec.template) | {apiVersion: "v1", kind: "Pod", metadata: {name: .metadata.name},
            spec: (.spec.template.spec + {volumes: [.spec.template.spec.volumes[]?,
                (.spec.volumeClaimTemplates[]?.metadata | {name, persistentVolumeClaim: {claimName: .name}})]})}' |
        kubectl create --dry-run=server "$@" -f - >/dev/null
}

objects() {
    kubectl create --dry-run=client --output json -f "$scratch/all.yaml"
}

start_cluster() {
    local etcd peer api token
    read -r etcd peer api < <(free_ports)
    token=$(openssl rand -hex 16)
    echo "$token,admin,admin,system:masters" >"$scratch/tokens"
    openssl genrsa -out "$scratch/key" 2048 2>/dev/null

    etcd --data-dir "$scratch/etcd" --unsafe-no-fsync --listen-peer-urls "http://127.0.0.1:$peer" \
        --listen-client-urls "http://127.0.0.1:$etcd" --advertise-client-urls "http://127.0.0.1:$etcd" >"$scratch/etcd.log" 2>&1 &
    kube-apiserver --etcd-servers "http://127.0.0.1:$etcd" --bind-address 127.0.0.1 --secure-port "$api" \
        --advertise-address 127.0.0.1 --endpoint-reconciler-type none --service-cluster-ip-range 10.96.0.0/16 \
        --cert-dir "$scratch" --token-auth-file "$scratch/tokens" --authorization-mode RBAC \
        --service-account-issuer baton --service-account-key-file "$scratch/key" \
        --service-account-signing-key-file "$scratch/key" >"$scratch/api.log" 2>&1 &

    export KUBECONFIG=$scratch/config KUBECACHEDIR=$scratch/cache
    {
        kubectl config set-cluster check --server "https://127.0.0.1:$api" --certificate-authority "$scratch/apiserver.crt"
        kubectl config set-credentials admin --token "$token"
        kubectl config set-context check --cluster check --user admin --namespace baton
        kubectl config use-context check
    } >/dev/null
    for _ in {1..120}; do
        kubectl get --raw /readyz >/dev/null 2>&1 && return
        sleep 0.5
    done
    fail "kube-apiserver did not start: $(tail -n 5 "$scratch/etcd.log" "$scratch/api.log")"
}

free_ports() {
    python3 -c 'import socket; print(*[s.getsockname()[1] for s in [socket.create_server(("127.0.0.1", 0)) for _ in range(3)]])'
}

fail() {
    echo "$1" >&2
    exit 1
}

main
