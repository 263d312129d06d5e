//! What the GPU counts.

use super::*;

#[test]
fn queries_count_samples_primitives_and_time() {
    let bench = Bench::new([4, 3]);
    let program = Program::capturing(
        &bench.gl,
        &[stage("vert", COVER), stage("frag", "void main() {}")],
        &["place"],
    )
    .unwrap();
    let output = Buffer::<[f32; 2]>::with_length(&bench.gl, "places", 3).unwrap();
    let count = |measure| {
        let query = Query::new(&bench.gl, "count", measure).unwrap();
        assert_eq!((query.result(), query.wait()), (None, None));
        query
            .measure(|| {
                bench.cover(&program).and(bench.nothing.capture(
                    &program,
                    Primitive::Triangles,
                    0..3,
                    &output,
                ))
            })
            .unwrap();
        let answer = query.wait();
        assert_eq!(query.result(), answer);
        answer.unwrap()
    };
    let measures = [
        Measure::SamplesPassed,
        Measure::AnySamplesPassed,
        Measure::PrimitivesGenerated,
        Measure::PrimitivesWritten,
    ];
    assert_eq!(measures.map(count), [12, 1, 2, 1]);
    assert!(count(Measure::TimeElapsed) > 0);

    let [outer, inner] =
        [measures[0], measures[1]].map(|measure| Query::new(&bench.gl, "count", measure).unwrap());
    fails(outer.measure(|| inner.measure(|| Ok(()))), "running already");
}

#[test]
fn explaining_leaves_a_programs_own_count_alone() {
    let bench = Bench::new([4, 3]);
    let (program, query) =
        (bench.painter("", "1"), Query::new(&bench.gl, "own", Measure::SamplesPassed).unwrap());
    let (result, explanation) =
        bench.gl.explain(&bench.target, || query.measure(|| bench.cover(&program)));
    result.unwrap();
    assert_eq!(
        (query.wait(), explanation.draws[0].pixels, explanation.is_blank()),
        (Some(12), None, false)
    );
}
