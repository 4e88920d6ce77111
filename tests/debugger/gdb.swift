// RUN: %apus -g -sil-verify-all %s -o %t
// RUN: gdb -nx -batch -iex "add-auto-load-safe-path $(dirname $(dirname %apus))" -x %S/Inputs/commands.gdb %t 2>&1 | %FileCheck %s
enum Grade { case pass, merit }
indirect enum Plan {
  case rest
  case lesson(String, minutes: Int)
  case repeated(Plan)
}
struct Room {
  var floor: Int8
  var seats: [Int?]
}
class Person { var age = 18; weak var mentor: Person? }
final class Teacher: Person {
  static var shared = Teacher(name: "a name that is not stored inline")
  let name: String
  init(name: String) { self.name = name }
  func teach(topic: String, hours: inout Int) -> Int {
    let room = Room(floor: -1, seats: [3, nil])
    let plan = Plan.repeated(.lesson(topic, minutes: 45))
    var total = 0.5
    let grade = Grade.merit, marks = ["Al": 7], seen: Set = [2.5], held: [Any] = [room, "hi", Person.self]
    for step in 1...2 {
      total += Double(step)
      hours += step
    }
    print(room.floor, total, grade == .pass)
    withExtendedLifetime((plan, marks, seen, held)) {}
    return age
  }
}
var hours = 4
let teacher = Teacher(name: "Kim")
print(teacher.teach(topic: "café", hours: &hours))
print(Teacher.shared.age)

// CHECK: #0 {{.*}}swift_slowAlloc
// CHECK: #1 {{.*}}swift_allocObject
// CHECK: #2 {{.*}}Teacher::__allocating_init () at {{.*}}gdb.swift:17
// CHECK: #3 {{.*}}main () at {{.*}}gdb.swift:33
// CHECK: Teacher::teach (topic="caf{{.+}}", hours=4, self=0x{{.*}}gdb.swift:19
// CHECK: 20 let plan
// CHECK-NEXT: 21 var total
// CHECK: 27 print
// CHECK-NEXT: held = 3 values = {(Room) {floor = -1, seats = 2 values = {3, nil}}, (String) "hi", (Person.Type) Person}
// CHECK-NEXT: seen = 1 value = {2.5}
// CHECK-NEXT: marks = 1 pair = {["Al"] = 7}
// CHECK-NEXT: grade = merit
// CHECK-NEXT: total = 3.5
// CHECK-NEXT: plan = repeated(lesson({_0 = "caf{{.+}}", minutes = 45}))
// CHECK-NEXT: room = {floor = -1, seats = 2 values = {3, nil}}
// CHECK: hours = 7
// CHECK: Teacher = {metadata = {{.*}}, refCounts = 0x3, age = 18, mentor = nil, name = "Kim"}
// CHECK: 0x0000000000000003
// CHECK-NEXT: 0x0000000000000012 0x0000000000000000
// CHECK: in swift_once
// CHECK: = 7
