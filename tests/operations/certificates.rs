//! TLS to PostgreSQL, with each verdict held against that of `psql`.

use std::process::Command;

use crate::cluster::{Cluster, program};
use crate::support::Server;
use crate::tools::{run_with, two_humans};

/// `certify NAME COMMON_NAME ISSUER EXTENSIONS DAYS`; with no extensions the certificate is of version 1.
const MAKE: &str = r#"set -e
certify() {
    openssl req -new -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -keyout $1.key -out $1.csr -subj /CN=$2
    printf "$4" > $1.ext
    if [ $3 = $1 ]; then signer="-signkey $1.key"; else signer="-CA $3.crt -CAkey $3.key -CAcreateserial"; fi
    openssl x509 -req -in $1.csr -text -days ${5:-30} $signer ${4:+-extfile $1.ext} -out $1.crt
    if [ $3 != $1 ] && [ $3 != root ]; then cat $3.crt >> $1.crt; fi
}
ca=basicConstraints=critical,CA:TRUE
host=subjectAltName=DNS:localhost
# `authority NAME ISSUER EXTENSIONS DAYS` also makes under-NAME, a sound certificate that NAME signed.
authority() {
    certify $1 $1 $2 "$3" ${4:-30}
    certify under-$1 other $1 $host
}
authority root root $ca
authority middle root $ca
authority first first ''
authority lapsed lapsed $ca -1
authority plain plain subjectKeyIdentifier=hash
authority denied denied basicConstraints=CA:FALSE
authority mailer mailer "$ca\nextendedKeyUsage=emailProtection"
authority odd odd "$ca\n1.2.3.4=critical,ASN1:NULL"
authority short short $ca,pathlen:0
authority long short $ca
authority unsigning root "$ca\nkeyUsage=digitalSignature"
authority fenced root "$ca\nnameConstraints=permitted;DNS:example.com"
authority user root basicConstraints=CA:FALSE
certify stranger root stranger $ca
certify namesake root root "$ca\n$host"
certify self localhost self "$ca\n$host"
certify self-lapsed localhost self-lapsed $host -1
certify self-client localhost self-client "$ca\n$host\nextendedKeyUsage=clientAuth"
certify self-common localhost self-common $ca
certify old localhost root
certify common localhost root basicConstraints=CA:FALSE
certify misnamed localhost root subjectAltName=DNS:other
certify client-only localhost root "$host\nextendedKeyUsage=clientAuth"
certify signer-only localhost root "$host\nkeyUsage=keyCertSign"
certify expired localhost root $host -1
certify client counterplay root
openssl x509 -in under-middle.crt -out alone.crt
cp under-middle.key alone.key
cat middle.crt root.crt > bundle.crt
openssl x509 -req -in lapsed.csr -signkey lapsed.key -extfile lapsed.ext | cat lapsed.crt - > renewed.crt
printf '[ca]\ndefault_ca=own\n[own]\ndatabase=index\ndefault_md=sha256\ndefault_crl_days=30\n' > ca.conf
touch index
openssl ca -config ca.conf -cert root.crt -keyfile root.key -revoke under-root.crt
openssl ca -config ca.conf -cert root.crt -keyfile root.key -gencrl -out root.crl
chmod og-rwx *.key
mkdir .postgresql
"#;

type Variables<'a> = &'a [(&'a str, &'a str)];

/// What becomes of a connection. A refusal of ours must hold the given words.
#[derive(Clone, Copy, Debug)]
enum Verdict {
    BothConnect,
    BothRefuse(&'static str),
    OnlyWeRefuse(&'static str),
}
use Verdict::{BothConnect, BothRefuse, OnlyWeRefuse};

fn prepared() -> Cluster {
    let cluster = Cluster::start();
    drop(Server::with(&[("DATABASE", &cluster.url())]));
    cluster.run("sh", &["-c", MAKE]);
    cluster
}

/// From then on the server takes nothing but TLS, so a connection that is made is an encrypted one.
fn restart_with(cluster: &Cluster, certificate: &str, login: &str, more: &str) {
    cluster.crash();
    cluster.run("sh", &["-c", &format!("echo 'hostssl all all 127.0.0.1/32 {login}' > data/pg_hba.conf")]);
    cluster.resume(&format!(
        "-c ssl=on -c ssl_cert_file=../{certificate}.crt -c ssl_key_file=../{certificate}.key {more}"
    ));
}

/// Connects as an operator's command does and as `psql` does, at home in the cluster's folder. Gives our refusal.
#[track_caller]
fn expect(cluster: &Cluster, host: &str, query: &str, variables: Variables, verdict: Verdict) -> String {
    let url = format!("{}?{query}", cluster.url().replace("127.0.0.1", host));
    let variables = [&[("HOME", cluster.folder.path().to_str().unwrap())], variables].concat();
    let ours = run_with(&cluster.folder, &variables, &["admin", "list", "games", "--database", &url]);
    let mut psql = Command::new(program("psql"));
    psql.args(["--command", "SELECT 1", &url]).env_clear().envs(variables.iter().copied());
    let theirs = psql.current_dir(&cluster.folder).output().unwrap();
    let holds = match (verdict, &ours, theirs.status.success()) {
        (BothConnect, Ok(_), true) => true,
        (BothRefuse(cause), Err(refusal), false) | (OnlyWeRefuse(cause), Err(refusal), true) => refusal.contains(cause),
        _ => false,
    };
    assert!(holds, "{host} {query} {variables:?}: wanted {verdict:?}; we said {ours:?}; psql said {theirs:?}");
    ours.err().unwrap_or_default()
}

#[test]
#[ignore = "needs PostgreSQL and openssl installed; .ci/run does that"]
fn postgres_is_trusted_only_when_psql_trusts_it() {
    let cluster = &prepared();
    expect(cluster, "localhost", "sslmode=require", &[], BothRefuse("TLS"));
    for (certificate, roots, verdict) in [
        ("under-root", "root", BothConnect),
        ("under-middle", "root", BothConnect),
        ("alone", "bundle", BothConnect),
        ("under-first", "first", BothConnect),
        ("under-short", "short", BothConnect),
        ("under-lapsed", "renewed", BothConnect),
        ("self", "self", BothConnect),
        ("old", "root", OnlyWeRefuse("version 1")),
        ("common", "root", OnlyWeRefuse("subjectAltName")),
        ("self-common", "self-common", OnlyWeRefuse("subjectAltName")),
        ("misnamed", "root", BothRefuse("does not name localhost")),
        ("client-only", "root", BothRefuse("not for servers")),
        ("signer-only", "root", BothRefuse("not for servers")),
        ("self-client", "self-client", BothRefuse("not for servers")),
        ("expired", "root", BothRefuse("expired")),
        ("self-lapsed", "self-lapsed", BothRefuse("expired")),
        ("under-lapsed", "lapsed", BothRefuse("CN=lapsed expired")),
        ("under-plain", "plain", BothRefuse("not an authority")),
        ("under-denied", "denied", BothRefuse("not an authority")),
        ("under-long", "short", BothRefuse("not an authority")),
        ("under-unsigning", "root", BothRefuse("not an authority")),
        ("under-mailer", "mailer", BothRefuse("not for servers")),
        ("under-odd", "odd", BothRefuse("critical extension")),
        ("under-user", "root", BothRefuse("EndEntityUsedAsCa")),
        ("under-fenced", "root", BothRefuse("NameConstraint")),
        ("under-middle", "middle", BothRefuse("no self-signed root")),
        ("under-root", "under-root", BothRefuse("no self-signed root")),
        ("namesake", "namesake", BothRefuse("not itself a root")),
    ] {
        restart_with(cluster, certificate, "scram-sha-256", "");
        expect(cluster, "localhost", "sslmode=require", &[], BothConnect);
        expect(cluster, "localhost", "sslmode=verify-ca&sslrootcert=stranger.crt", &[], BothRefuse("is refused"));
        let full = format!("sslmode=verify-full&sslrootcert={roots}.crt");
        expect(cluster, "localhost", &full, &[], verdict);
        if let BothConnect | OnlyWeRefuse("subjectAltName") = verdict {
            expect(cluster, "127.0.0.1", &full, &[], BothRefuse("does not name 127.0.0.1"));
            expect(cluster, "127.0.0.1", &full.replace("verify-full", "verify-ca"), &[], BothConnect);
        }
    }
}

#[test]
#[ignore = "needs PostgreSQL and openssl installed; .ci/run does that"]
fn postgres_passes_with_the_certificate_that_a_refusal_says_to_make() {
    let cluster = &prepared();
    for host in ["localhost", "127.0.0.1"] {
        restart_with(cluster, "old", "scram-sha-256", "");
        let refusal = expect(cluster, host, "sslmode=verify-ca&sslrootcert=root.crt", &[], OnlyWeRefuse("`openssl "));
        cluster.run("sh", &["-c", refusal.split('`').nth(1).unwrap()]);
        restart_with(cluster, "server", "scram-sha-256", "");
        expect(cluster, host, refusal.split_whitespace().last().unwrap(), &[], BothConnect);
    }
}

#[test]
#[ignore = "needs PostgreSQL and openssl installed; .ci/run does that"]
fn postgres_files_in_the_home_folder_count_as_they_do_to_psql() {
    let cluster = &prepared();
    let install = |file: &str, name: &str| cluster.run("cp", &[file, &format!(".postgresql/{name}")]);
    let each_mode = |verdict| {
        for mode in ["allow", "prefer", "require", "verify-ca", "verify-full"] {
            // The system's authorities would vouch for the server, and must not be asked.
            expect(cluster, "localhost", &format!("sslmode={mode}"), &[("SSL_CERT_FILE", "root.crt")], verdict);
        }
    };
    restart_with(cluster, "under-root", "scram-sha-256", "");
    for mode in ["sslmode=verify-ca", "sslmode=verify-full"] {
        expect(cluster, "localhost", mode, &[("SSL_CERT_FILE", "root.crt")], BothRefuse("sslrootcert=system"));
    }
    install("stranger.crt", "root.crt");
    each_mode(BothRefuse("is refused"));
    expect(cluster, "localhost", "sslrootcert=root.crt", &[], BothConnect);
    expect(cluster, "localhost", "sslrootcert=", &[("PGSSLROOTCERT", "root.crt")], BothRefuse("is refused"));
    install("root.crt", "root.crt");
    each_mode(BothConnect);

    restart_with(cluster, "under-root", "cert", "-c ssl_ca_file=../root.crt");
    expect(cluster, "localhost", "sslmode=require", &[], BothRefuse("client certificate"));
    expect(cluster, "localhost", "sslmode=require&sslcert=client.crt&sslkey=client.key", &[], BothConnect);
    install("client.crt", "postgresql.crt");
    expect(cluster, "localhost", "sslmode=require", &[], BothRefuse("sslkey"));
    install("client.key", "postgresql.key");
    expect(cluster, "localhost", "sslmode=require", &[], BothConnect);

    install("root.crl", "root.crl");
    each_mode(BothRefuse("root.crl"));
    expect(cluster, "localhost", "sslrootcert=root.crt", &[], BothRefuse("root.crl"));
}

#[test]
#[ignore = "needs PostgreSQL and openssl installed; .ci/run does that"]
fn postgres_settings_mean_what_they_do_to_psql() {
    let cluster = &prepared();
    cluster.run("sh", &["-c", r"printf '[strict]\nsslmode=verify-full\n' > .pg_service.conf"]);
    let full = ("PGSSLMODE", "verify-full");
    let root = ("PGSSLROOTCERT", "root.crt");
    let socket = "host=/tmp/none&hostaddr=127.0.0.1";
    // This server has no TLS yet, so a demand that was dropped would show as a connection.
    expect(cluster, "localhost", "", &[("PGSERVICE", "strict")], BothRefuse("PGSERVICE"));
    expect(cluster, "localhost", "ssl=false", &[full, root], BothRefuse("PGSSLMODE"));
    expect(cluster, "localhost", "", &[("PGSSLMODE", "")], BothRefuse("PGSSLMODE"));
    expect(cluster, "localhost", "", &[("PGREQUIRESSL", "1")], BothRefuse("TLS"));
    expect(cluster, "localhost", "", &[("PGCHANNELBINDING", "require")], BothRefuse("channel binding"));
    expect(cluster, "localhost", socket, &[full, root], BothRefuse("hostaddr"));
    expect(cluster, "localhost", socket, &[("PGSSLMODE", "require")], BothRefuse("TLS"));

    restart_with(cluster, "old", "scram-sha-256", "-c ssl_max_protocol_version=TLSv1.2");
    let settings = "ssl=true&gssencmode=disable&client_encoding=UTF8&keepalives_count=3&channel_binding=require";
    expect(cluster, "localhost", settings, &[], BothConnect);
    two_humans(&Server::with(&[("DATABASE", &format!("{}?{settings}", cluster.url()))]));
    expect(cluster, "localhost", "sslmode=require&ssl_min_protocol_version=TLSv1.3", &[], BothRefuse("TLS"));

    restart_with(cluster, "under-root", "scram-sha-256", "");
    expect(cluster, "localhost", socket, &[], BothConnect);
    expect(cluster, "localhost", "hostaddr=127.0.0.1", &[full, root], BothConnect);
    expect(cluster, "127.0.0.1", "", &[full, root], BothRefuse("does not name"));

    // Only from release 16 does `psql` know the system's authorities.
    let url = format!("{}?sslrootcert=system", cluster.url().replace("127.0.0.1", "localhost"));
    let list = ["admin", "list", "games", "--database", &url];
    run_with(&cluster.folder, &[("SSL_CERT_FILE", "root.crt")], &list).unwrap();
    assert!(run_with(&cluster.folder, &[("SSL_CERT_FILE", "self.crt")], &list).unwrap_err().contains("is refused"));
}
